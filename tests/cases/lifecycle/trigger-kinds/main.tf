resource "terraform_data" "changed" {
  input = { a = "same", b = "new" }
}

resource "terraform_data" "same" {
  input = "a"
}

resource "terraform_data" "counted" {
  count = 2
  input = count.index == 0 ? "a" : "new"
}

resource "terraform_data" "shrunk" {
  count = 1
  input = "a"
}

resource "terraform_data" "by_same_part" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.input.a]
  }
}

resource "terraform_data" "by_changed_part" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.input.b]
  }
}

resource "terraform_data" "by_index_part" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.input["a"]]
  }
}

resource "terraform_data" "by_id" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed.id]
  }
}

resource "terraform_data" "by_same" {
  lifecycle {
    replace_triggered_by = [terraform_data.same]
  }
}

resource "terraform_data" "by_partner" {
  count = 2
  lifecycle {
    replace_triggered_by = [terraform_data.counted[count.index]]
  }
}

resource "terraform_data" "by_any" {
  lifecycle {
    replace_triggered_by = [terraform_data.counted]
    create_before_destroy = true
  }
}

resource "terraform_data" "by_shrunk" {
  lifecycle {
    replace_triggered_by = [terraform_data.shrunk]
  }
}

resource "terraform_data" "also_forced" {
  triggers_replace = 1
  lifecycle {
    replace_triggered_by = [terraform_data.changed]
  }
}

resource "terraform_data" "also_tainted" {
  lifecycle {
    replace_triggered_by = [terraform_data.changed]
  }
}
