resource "demo_server" "a" {}
