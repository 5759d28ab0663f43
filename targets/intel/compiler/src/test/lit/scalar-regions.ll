; What all work-items share is computed and loaded once. Divergent code parts with goto and meets at join.
; RUN: wavesmith compile %s --target bmg -S -o - | FileCheck %s
; RUN: wavesmith compile %s --target bmg -o %t.bin
; RUN: llvm-objdump -d %t.bin | FileCheck %s --check-prefixes=DUMP,CODE
; RUN: wavesmith compile %s --target bmg -S -o - | FileCheck %s --check-prefix=CODE
; RUN: wavesmith report %s --target bmg | FileCheck %s --check-prefix=REPORT

; DUMP: file format elf64-intelgt
; DUMP: <fill>:
; CODE: cmp (32|M0) (lt)[[FLAG:f[0-3].0]] null<1>:ud
; CODE: (~[[FLAG]]) goto (32|M0) [[END:L[0-9]+]] [[END]]
; CODE: (W) send.ugm (1|M0) r{{.*}},$[[TOKEN:[0-9]+]]}
; CODE: (W) xor (1|M0) {{.*}}$[[TOKEN]].dst}
; CODE: send.ugm (32|M0) null
; CODE: [[END]]:
; CODE-NEXT: join (32|M0)
; CODE: EOT

; CHECK: name: fill
; CHECK: simd_size: 32
; CHECK: arg_type: local_id

; REPORT: kernel SIMD registers
; REPORT: fill 32
; REPORT: has branches that diverge

target triple = "spirv64-unknown-unknown"

define spir_kernel void @fill(ptr addrspace(1) %out, ptr addrspace(1) %value, i32 %count) {
  %wide = call i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %wide to i32
  %inside = icmp ult i32 %id, %count
  br i1 %inside, label %write, label %end
write:
  %loaded = load i32, ptr addrspace(1) %value, align 4
  %mixed = xor i32 %loaded, %count
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %wide
  store i32 %mixed, ptr addrspace(1) %at, align 4
  br label %end
end:
  ret void
}

declare i64 @_Z12get_local_idj(i32)
