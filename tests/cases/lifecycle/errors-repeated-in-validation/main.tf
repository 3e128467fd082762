resource "terraform_data" "loop" {
  input = [for x in [1, 2] : [][0]]
}
