resource "demo_firewall" "x" {
  rules = [{ port = 81, log = { level = "debug" } }, { port = 22 }]
  token = "t"

  lifecycle {
    ignore_changes = [rules[0].port, rules[0].log["level"], rules[1].port, rules["0"].cidrs, token]
  }
}

resource "demo_firewall" "y" {
  rules = []
  token = "t"

  lifecycle {
    ignore_changes = [rules]
  }
}

resource "demo_firewall" "z" {
  rules = []
  token = "t"

  lifecycle {
    ignore_changes = all
  }
}
