resource "terraform_data" "one" {}

resource "terraform_data" "x" {
  lifecycle {
    replace_triggered_by = [terraform_data.one.nope]
  }
}
