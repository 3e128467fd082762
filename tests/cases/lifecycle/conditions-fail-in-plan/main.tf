variable "ok" {
  default = false
}

resource "terraform_data" "before" {
  count = 2
  lifecycle {
    precondition {
      condition = var.ok
      error_message = "Before ${count.index}."
    }
  }
}

resource "terraform_data" "after" {
  input = "a"
  lifecycle {
    postcondition {
      condition = self.input == "b"
      error_message = "After."
    }
  }
}

output "guarded" {
  value = 1
  precondition {
    condition = var.ok
    error_message = "Output."
  }
}

check "health" {
  assert {
    condition = var.ok
    error_message = "Check."
  }
}
