variable "secret" {
  default = "s"
  sensitive = true
}

resource "demo_db" "source" {
  password = "p"
  users = [{ name = "a", key = "k" }]
  tags = { a = var.secret, b = "x" }
}

resource "demo_db" "copy" {
  tags = { token = demo_db.source.token, key = demo_db.source.users[0].key, name = demo_db.source.users[0].name, tag = demo_db.source.tags.a, other = demo_db.source.tags.b }
}

resource "demo_db" "unmarked" {
  tags = { a = "x" }
}

resource "terraform_data" "whole" {
  input = demo_db.unmarked
}
