resource "demo_server" "a" {
  name  = "old"
  rules = [{ port = 1 }, { port = 2 }, { port = 3 }]
}
