variable "order" {
  default = "default"
}

variable "typed" {
  type = map(object({ size = optional(number, 1), tags = optional(set(string), []), disk = optional(object({ kind = optional(string, "ssd") }), {}), note = optional(string) }))
}

variable "kept_null" {
  type = string
  default = "a"
}

variable "not_nullable" {
  type = string
  default = "a"
  nullable = false
}

variable "anything" {
  type = list(any)
}

variable "json" {
  type = set(number)
}

variable "secret" {
  type = object({ a = string })
  sensitive = true
}

resource "terraform_data" "x" {
  input = var.secret
}

output "all" {
  value = [var.order, var.typed, var.kept_null, var.not_nullable, var.anything, var.json]
}
