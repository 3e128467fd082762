resource "terraform_data" "empty" {}

resource "terraform_data" "to_null" {}

resource "terraform_data" "from_null" {
  input = "a"
}

resource "terraform_data" "retyped" {
  input = ["a"]
}

resource "terraform_data" "typed_null" {
  input = tostring(null)
}

resource "terraform_data" "secret" {
  input = sensitive("a")
}

resource "terraform_data" "new_secret" {
  input = { a = sensitive("a"), b = 1 }
}

resource "terraform_data" "unknown" {
  input = terraform_data.empty.id
}

resource "terraform_data" "triggered" {
  input = "a"
  triggers_replace = [terraform_data.empty.id]
}

resource "terraform_data" "tainted" {
  input = "a"
}

resource "terraform_data" "ignored" {
  input = "b"
  lifecycle {
    ignore_changes = [input]
  }
}

resource "terraform_data" "all_ignored" {
  input = "b"
  lifecycle {
    ignore_changes = all
  }
}

output "id_is_null" {
  value = terraform_data.empty.id == null
}

output "output_is_null" {
  value = [terraform_data.empty.output == null, terraform_data.from_null.output == null, terraform_data.to_null.output == null]
}

output "copied_id_is_null" {
  value = terraform_data.unknown.input == null
}

output "secrecy" {
  value = [issensitive(terraform_data.secret.input), issensitive(terraform_data.secret.output)]
}
