resource "terraform_data" "later" {
  input = "a"
}

resource "terraform_data" "after" {
  input = "a"
  lifecycle {
    postcondition {
      condition = self.output == "b"
      error_message = "After."
    }
  }
}

output "guarded" {
  value = 1
  precondition {
    condition = terraform_data.later.output == "b"
    error_message = "Output."
  }
}

check "health" {
  assert {
    condition = terraform_data.later.output == "b"
    error_message = "Check."
  }
}

variable "late" {
  default = "b"
  validation {
    condition = var.late == terraform_data.later.output
    error_message = "Late."
  }
}
