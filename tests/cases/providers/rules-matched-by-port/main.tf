resource "demo_firewall" "x" {
  rules = [{ port = 80 }, { port = 443, cidrs = ["10.0.0.0/8"], log = {} }, { port = 22 }]
}
