resource "demo_server" "a" { name = "w" }
