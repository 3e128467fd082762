resource "terraform_data" "later" {
  input = "a"
}

check "now" {
  assert {
    condition = terraform_data.later.input == "b"
    error_message = "Now."
  }
}

check "later" {
  assert {
    condition = terraform_data.later.output == "a"
    error_message = "Later."
  }
}
