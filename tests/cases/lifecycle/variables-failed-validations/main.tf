variable "checked" {
  default = "a"
  validation {
    condition = length(var.checked) > 3
    error_message = "Too short: ${var.checked}."
  }
  validation {
    condition = var.checked != local.other
    error_message = "The same."
  }
}

variable "secret" {
  default = "a"
  sensitive = true
  validation {
    condition = var.secret == "b"
    error_message = "Not ${var.secret}."
  }
}

variable "null_result" {
  default = null
  validation {
    condition = var.null_result
    error_message = "No."
  }
}

variable "text_result" {
  default = "x"
  validation {
    condition = var.text_result
    error_message = "No."
  }
}

locals {
  other = "a"
}
