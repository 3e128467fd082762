variable "log" {
  default = { level = "debug" }
}

resource "demo_firewall" "x" {
  rules = [{ port = 80, log = var.log }]
}
