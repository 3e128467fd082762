resource "terraform_data" "later" {
  input = "a"
}

resource "demo_wall" "secret" {
  dynamic "rule" {
    for_each = sensitive(["a"])
    content {
      name = "constant"
      port {
        number = 1
      }
    }
  }
}

resource "demo_wall" "secret_single" {
  dynamic "log" {
    for_each = sensitive(["a"])
    content {
      level = "constant"
      sink {
        name = "a"
      }
    }
  }
}

resource "demo_wall" "secret_unknown" {
  dynamic "rule" {
    for_each = sensitive(split(",", terraform_data.later.output))
    content {
      name = "constant"
    }
  }
}

resource "demo_wall" "single" {
  dynamic "log" {
    for_each = split(",", terraform_data.later.output)
    content {
      level = "constant"
      sink {
        name = "a"
      }
      file {
        name = "a"
      }
    }
  }
}
