resource "demo_disk" "newer" {}

resource "demo_disk" "no_upgrader" {}

resource "demo_disk" "unset" {}

resource "demo_disk" "mistyped" {}

resource "demo_disk" "unknown" {}
