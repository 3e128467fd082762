resource "demo_db" "x" {}
