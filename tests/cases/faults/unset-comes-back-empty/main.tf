resource "demo_server" "a" { name = "new" }
