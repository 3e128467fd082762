resource "terraform_data" "time" {
  input = timestamp() != ""
}

resource "terraform_data" "random" {
  triggers_replace = length(uuid())
}
