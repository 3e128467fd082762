variable "typed" {
  type = number
}

variable "missing_attribute" {
  type = object({ a = string })
}

variable "not_nullable" {
  nullable = false
}

variable "checked" {
  type = string
  validation {
    condition = length(var.checked) > 3
    error_message = "Too short: ${var.checked}."
  }
  validation {
    condition = var.checked != var.other
    error_message = "The same."
  }
}

variable "other" {
  default = "a"
}
