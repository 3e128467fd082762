resource "terraform_data" "later" {
  input = "a"
}

resource "demo_wall" "nested" {
  rule {
    name = "static"
  }
  dynamic "rule" {
    for_each = { b = [1, 2], a = [] }
    iterator = r
    content {
      name = r.key
      dynamic "port" {
        for_each = toset(r.value)
        content {
          number = port.key + length(r.key)
        }
      }
    }
  }
}

resource "demo_wall" "secret" {
  dynamic "rule" {
    for_each = sensitive(["a"])
    content {
      name = "constant"
    }
  }
}

resource "demo_wall" "secret_element" {
  dynamic "rule" {
    for_each = [sensitive("a"), "b"]
    content {
      name = rule.value
    }
  }
}

resource "demo_wall" "unknown_element" {
  dynamic "rule" {
    for_each = toset([terraform_data.later.output, "b"])
    content {
      name = rule.value
    }
  }
}

resource "demo_wall" "inner_unknown" {
  rule {
    name = "a"
    dynamic "port" {
      for_each = split(",", terraform_data.later.output)
      content {
        number = 1
      }
    }
  }
}

resource "demo_wall" "single" {
  dynamic "log" {
    for_each = split(",", terraform_data.later.output)
    content {
      level = log.value
    }
  }
}
