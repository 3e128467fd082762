variable "a" {
  type = number
  default = "x"
}

variable "b" {
  type = strin
}

variable "c" {
  type = "string"
}

variable "count" {
  default = 1
}

variable "d" {
  default = null
  nullable = false
}

variable "e" {
  type = list(optional(string))
  default = []
}

variable "f" {
  default = var.a
}

variable "g" {
  default = 1
  validation {
    condition = true
    error_message = "No."
  }
}
