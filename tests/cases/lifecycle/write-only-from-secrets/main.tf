variable "secret" {
  default = "s"
  ephemeral = true
}

resource "demo_db" "x" {
  password = var.secret
}

resource "demo_db" "new" {
  password = sensitive("s")
}

output "password" {
  value = demo_db.x.password
  sensitive = true
}
