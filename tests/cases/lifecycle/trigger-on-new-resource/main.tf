resource "terraform_data" "changed" {
  input = { a = "same", b = "new" }
}

resource "terraform_data" "new" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed]
  }
}

resource "terraform_data" "beneath" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.output.a]
  }
}

resource "terraform_data" "beneath_by_key" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.output["a"]]
  }
}
