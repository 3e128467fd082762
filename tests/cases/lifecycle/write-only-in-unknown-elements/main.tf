resource "terraform_data" "later" {
  input = { password = "p" }
}

resource "demo_db" "unknown" {
  users = [terraform_data.later.output]
  named = { a = terraform_data.later.output }
  admin = terraform_data.later.output
}
