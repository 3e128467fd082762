resource "terraform_data" "shrunk" {
  count = 0
  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "tainted" {
  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "rekeyed" {
  for_each = toset([])
  lifecycle {
    prevent_destroy = true
  }
}
