; What a command cannot obey is an error.
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: not wavesmith run %t.spv --trace --global 1 2>&1 | FileCheck %s -DWHY='--trace needs machine code'
; RUN: not wavesmith run %s --cycles --global 1 2>&1 | FileCheck %s -DWHY='--cycles needs machine code'
; RUN: not wavesmith run %t.spv --step-limit 5 --global 1 2>&1 | FileCheck %s -DWHY='--step-limit needs IR or machine code'
; RUN: not wavesmith run %t.spv --threads 1 --global 1 2>&1 | FileCheck %s -DWHY='--threads needs IR or machine code'
; RUN: not wavesmith run %s --global 1 --offset 0,5 'i8[1]' 'i8[1]' 2>&1 | FileCheck %s -DWHY='has more axes than the grid'
; RUN: not wavesmith run %s --global 1 'f16[]:70000' 'i8[1]' 2>&1 | FileCheck %s -DWHY='70000 does not fit in f16'
; RUN: not wavesmith fuzz %s --target gfx1100 2>&1 | FileCheck %s -DWHY='unexpected argument'

; No result replaces another.
; RUN: not wavesmith run %s --global 1 out:result:4 out:./result:4 2>&1 | FileCheck %s -DWHY="is written to './result' too"
; RUN: wavesmith run %s --global 1 out:/dev/null:4 out:/dev/null:4
; RUN: cp %s twin.ll && cp %s twin.bc
; RUN: not wavesmith compile twin.ll ./twin.bc --target gfx1100 2>&1 | FileCheck %s -DWHY='would both be written'

; CHECK: error: {{.*}}[[WHY]]
target triple = "spirv64"

define spir_kernel void @idle(ptr addrspace(1) %first, ptr addrspace(1) %second) {
  ret void
}
