resource "demo_wall" "argument" {
  rule = []
}

resource "demo_wall" "block" {
  tags {
    a = "x"
  }
}

resource "demo_wall" "twice" {
  log {}
  log {}
}

resource "demo_wall" "label" {
  rule "a" {
    name = "a"
  }
}

resource "demo_wall" "missing" {
  rule {}
}

resource "demo_wall" "null" {
  dynamic "rule" {
    for_each = null
    content {
      name = "a"
    }
  }
}

resource "demo_wall" "text" {
  dynamic "rule" {
    for_each = "a"
    content {
      name = "a"
    }
  }
}

resource "demo_wall" "no_content" {
  dynamic "rule" {
    for_each = []
  }
}

resource "demo_wall" "no_such_block" {
  dynamic "nope" {
    for_each = []
    content {}
  }
}

resource "demo_wall" "two_singles" {
  dynamic "log" {
    for_each = [1, 2]
    content {}
  }
}

resource "demo_wall" "stray_in_empty" {
  dynamic "rule" {
    for_each = []
    content {
      nope = 1
    }
  }
}

resource "demo_wall" "each_missing" {
  dynamic "rule" {
    for_each = [1, 2]
    content {}
  }
}
