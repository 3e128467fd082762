resource "demo_server" "a" {
  name  = "old"
  rules = [{ port = 1 }]
}
