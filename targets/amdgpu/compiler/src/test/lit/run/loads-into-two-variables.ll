; A read of one variable leaves the load into the other in flight, and a release waits for that.
; RUN: llc -mcpu=gfx942 %s -o %t.s
; RUN: FileCheck %s --check-prefix=CODE < %t.s
; CODE:      s_waitcnt vmcnt(1)
; CODE-NEXT: ds_read_b32
; CODE:      s_waitcnt vmcnt(0)
; CODE-NEXT: s_barrier
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 128 --local 128 'i32[256]' 'i32[128]'
target triple = "amdgcn-amd-amdhsa"
@a = internal addrspace(3) global [128 x i32] poison
@b = internal addrspace(3) global [128 x i32] poison
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %o) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %w = and i32 %t, 64
  %wu = call i32 @llvm.amdgcn.readfirstlane(i32 %w)
  %g = getelementptr i32, ptr addrspace(1) %p, i32 %t
  %g2 = getelementptr i32, ptr addrspace(1) %g, i32 128
  %ta = getelementptr i32, ptr addrspace(3) @a, i32 %wu
  %tb = getelementptr i32, ptr addrspace(3) @b, i32 %wu
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %g, ptr addrspace(3) %ta, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %g2, ptr addrspace(3) %tb, i32 4, i32 0, i32 0)
  %la = getelementptr i32, ptr addrspace(3) @a, i32 %t
  %x = load volatile i32, ptr addrspace(3) %la
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %u = xor i32 %t, 64
  %lb = getelementptr i32, ptr addrspace(3) @b, i32 %u
  %y = load i32, ptr addrspace(3) %lb
  %s = add i32 %x, %y
  %q = getelementptr i32, ptr addrspace(1) %o, i32 %t
  store i32 %s, ptr addrspace(1) %q
  ret void
}
