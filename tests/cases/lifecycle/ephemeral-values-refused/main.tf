variable "secret" {
  default = "s"
  ephemeral = true
}

resource "terraform_data" "stored" {
  input = { a = var.secret, b = "x${var.secret}" }
}

resource "terraform_data" "counted" {
  count = length(var.secret)
}

resource "terraform_data" "keyed" {
  for_each = toset([var.secret])
}

output "shown" {
  value = var.secret
}

output "nulled" {
  value = ephemeralasnull(var.secret)
}
