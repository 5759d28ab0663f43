; A pass that runs several times is numbered, and its plain name stands for every run.
; RUN: llc -mcpu=gfx1100 -print-after=combine %s -o /dev/null 2>&1 | FileCheck %s --check-prefixes=FIRST,SECOND
; RUN: llc -mcpu=gfx1100 -print-after=combine.2 %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --check-prefix=SECOND --implicit-check-not=Dump
; RUN: wavesmith passes --target gfx1100 | sort | uniq -d | count 0
; RUN: wavesmith passes --target vulkan | sort | uniq -d | count 0
; FIRST: IR Dump After combine.1
; SECOND: IR Dump After combine.2
define amdgpu_kernel void @empty() {
  ret void
}
