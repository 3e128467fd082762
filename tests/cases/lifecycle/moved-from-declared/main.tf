resource "terraform_data" "old" {}

resource "terraform_data" "counted" {
  count = 2
}

resource "terraform_data" "new" {}

moved {
  from = terraform_data.old
  to = terraform_data.new
}

moved {
  from = terraform_data.counted[1]
  to = terraform_data.other
}
