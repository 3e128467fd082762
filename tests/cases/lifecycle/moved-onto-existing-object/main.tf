resource "terraform_data" "new" {
  input = "a"
}

moved {
  from = terraform_data.old
  to = terraform_data.new
}
