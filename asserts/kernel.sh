## assert_kernel_module NAME:kernel-module [--boot]
## The module NAME is loaded, or built into the kernel. `-` and `_` are the same, and NAME may be an alias.
## `--boot`: `modules-load.d` or `/etc/modules` lists it too, and `modprobe.d` does not bar it.
## fix: modprobe; then lists it in `/etc/modules-load.d/check.conf`.
## reads: SYSTEM FILESYSTEM
## changes: SYSTEM FILESYSTEM
## quick
assert_kernel_module() {
  local __presence __module
  check::probe_module "${__name//-/_}" || return
  if check::fixing; then
    check::load_module "$__module"
    return
  fi
  if [[ $__presence == 'not loaded' ]]; then
    [[ -e /proc/modules ]] || check::cannot_tell "this kernel takes no modules, and does not say whether $__name is built in" || return
    check::differs loaded 'not loaded'
  elif [[ -n ${__boot-} && $__presence == loaded ]]; then
    check::expect_module_at_boot "$__module"
  fi || check::foresee check::load_module "$__module"
}

## assert_no_kernel_module NAME:kernel-module [--boot]
## The module NAME is neither loaded nor built in. `--boot`: `modprobe.d` also has `blacklist NAME` and
## `install NAME /bin/false` (or `true`), since the first alone does not stop a module that is asked for by name.
## fix: puts both lines in `/etc/modprobe.d/check.conf`, and unloads it. It does not rebuild the initramfs.
## reads: SYSTEM FILESYSTEM
## changes: SYSTEM FILESYSTEM
## quick
assert_no_kernel_module() {
  local __presence __module
  check::probe_module "${__name//-/_}" || return
  if check::fixing; then
    check::unload_module "$__module"
    return
  fi
  if [[ $__presence == 'built in' ]]; then
    check::unfixable "$__name is built into this kernel"
    check::differs 'not loaded' 'built in'
    return
  fi
  if [[ $__presence == loaded ]]; then
    check::differs 'not loaded' loaded
  elif [[ -n ${__boot-} ]]; then
    check::expect_no_module_at_boot "$__module"
  fi || check::foresee check::unload_module "$__module"
}

## assert_sysctl KEY:sysctl-key VALUE:sysctl-value [--boot]
## The kernel's setting KEY is VALUE now; any white space counts as one space. A key that this kernel lacks is UNKNOWN.
## `--boot`: the last line for KEY in `sysctl.d` and `/etc/sysctl.conf` says VALUE too.
## fix: sets it; then writes it to `/etc/sysctl.d/zz-check.conf`, and corrects a line of `/etc/sysctl.conf` that would
## override it.
## reads: SYSTEM FILESYSTEM
## changes: SYSTEM FILESYSTEM
## quick
assert_sysctl() {
  local __sysctl __found
  check::find_sysctl "$__key" || return
  [[ $__value != *[[:space:]]* ]] || check::fold_space __value "$__value"
  check::probe_sysctl "$__sysctl" || return
  if check::fixing; then
    # A value that the kernel refuses must not wait for the next boot.
    [[ $__found == "$__value" ]] || check::set_sysctl "$__sysctl" "$__value" || return
    check::persist_sysctl "$__sysctl" "$__value"
    return
  fi
  if [[ $__found != "$__value" ]]; then
    check::differs "$__value" "$__found"
  elif [[ -n ${__boot-} ]]; then
    check::expect_sysctl_at_boot "$__sysctl" "$__value"
  fi || check::foresee check::persist_sysctl "$__sysctl" "$__value"
}
