resource "demo_firewall" "main" {
  rules = [{ port = 22, action = "deny" }]
}
