resource "terraform_data" "id" {
  id = "a"
}

resource "terraform_data" "output" {
  output = "a"
}

resource "terraform_data" "stray" {
  name = "a"
}
