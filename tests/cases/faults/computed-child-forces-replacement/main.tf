resource "demo_server" "a" {
  name    = "new"
  network = { cidr = "10.0.0.0/8" }
}
