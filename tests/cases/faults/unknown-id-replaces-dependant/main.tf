resource "demo_server" "a" { name = "b" }
resource "demo_server" "b" {
  name      = "c"
  parent_id = demo_server.a.id
}
