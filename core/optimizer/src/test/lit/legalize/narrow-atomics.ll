; An atomic on less than a word works on the word around it, is as volatile as before, and keeps its promises about the memory.
; RUN: wavesmith compile --target bmg -print-after=legalize-accesses %s -o %t.bin 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @store(
; CHECK: cmpxchg volatile ptr addrspace(1) {{.*}} syncscope("workgroup") release monotonic, align 4, !mmra
define spir_kernel void @store(ptr addrspace(1) %p, i8 %x) {
  store atomic volatile i8 %x, ptr addrspace(1) %p syncscope("workgroup") release, align 1, !mmra !0
  ret void
}

; The neighbouring bytes lie in no scope.
; CHECK-LABEL: @update(
; CHECK: cmpxchg volatile ptr addrspace(1) {{.*}} monotonic monotonic, align 4{{$}}
define spir_kernel void @update(ptr addrspace(1) %p, i16 %x) {
  %old = atomicrmw volatile add ptr addrspace(1) %p, i16 %x monotonic, !alias.scope !1
  ret void
}

!0 = !{!"amdgpu-synchronize-as", !"global"}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
