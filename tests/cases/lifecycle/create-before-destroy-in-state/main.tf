resource "terraform_data" "base" {
  triggers_replace = 1
}

resource "terraform_data" "off" {
  triggers_replace = 1
  lifecycle {
    create_before_destroy = false
  }
}

resource "terraform_data" "on" {
  input = terraform_data.off.id
  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "was_on" {
  triggers_replace = 1
}
