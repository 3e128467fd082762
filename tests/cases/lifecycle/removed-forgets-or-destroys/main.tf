removed {
  from = demo_vm.kept
  lifecycle {
    destroy = false
  }
}

removed {
  from = demo_vm.gone
  lifecycle {
    destroy = true
  }
}

removed {
  from = demo_vm.plain
}

removed {
  from = demo_vm.never
  lifecycle {
    destroy = false
  }
}
