resource "terraform_data" "none" {
  count = 0
}

resource "terraform_data" "one" {
  count = 1
}

resource "terraform_data" "by_none" {
  lifecycle {
    replace_triggered_by = [terraform_data.none]
  }
}

resource "terraform_data" "by_index" {
  lifecycle {
    replace_triggered_by = [terraform_data.one[1]]
  }
}
