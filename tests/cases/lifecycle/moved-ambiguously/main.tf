resource "terraform_data" "new" {}

moved {
  from = terraform_data.a
  to = terraform_data.new
}

moved {
  from = terraform_data.b
  to = terraform_data.new
}

moved {
  from = terraform_data.c
  to = terraform_data.d
}

moved {
  from = terraform_data.c
  to = terraform_data.e
}
