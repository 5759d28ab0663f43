; Made-up inputs are steered past conditions on arguments and on memory. Work that they cannot reach is not passed.
; RUN: not wavesmith check %s --target gfx1100 | FileCheck %s
; RUN: sed 's/store i32 7/store i32 8/' %s > %t.ll
; RUN: wavesmith compile %t.ll --target gfx1100 -o %t.hsaco
; RUN: not wavesmith check %s --code %t.hsaco | FileCheck %s --check-prefix=WRONG
target triple = "amdgcn-amd-amdhsa"

; CHECK: argument: passed: {{.*}}; all of the code ran
; WRONG: argument: different
define amdgpu_kernel void @argument(ptr addrspace(1) %out, i32 %n) {
  store i32 1, ptr addrspace(1) %out
  %moved = add i32 %n, 77
  %magic = icmp eq i32 %moved, 123456
  br i1 %magic, label %rare, label %exit
rare:
  store i32 7, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; CHECK: memory: passed: {{.*}}; all of the code ran
; WRONG: memory: different
define amdgpu_kernel void @memory(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  store i32 1, ptr addrspace(1) %out
  %large = fcmp ogt float %x, 4096.0
  br i1 %large, label %rare, label %exit
rare:
  store i32 7, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; A path to a trap is no work.
; CHECK: asserts: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @asserts(ptr addrspace(1) %out, i32 %n) {
  %bad = icmp slt i32 %n, 0
  br i1 %bad, label %fail, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  store i32 1, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @hashed(ptr addrspace(1) %out, i64 %n) {
  store i32 1, ptr addrspace(1) %out
  %hash = mul i64 %n, -7046029254386353131
  %magic = icmp eq i64 %hash, 1234567
  br i1 %magic, label %rare, label %exit
rare:
; CHECK: hashed: inconclusive: {{.*}}; 71% of the code ran; the rest, such as the 'store' in line [[@LINE+1]], is unchecked
  store i32 7, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
