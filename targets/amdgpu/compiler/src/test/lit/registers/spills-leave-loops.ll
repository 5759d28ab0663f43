; Values that a loop does not use are saved before it and restored after it. One that it only reads is never saved in it.
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: wavesmith check %s --target gfx1100 --kernel passes_through --global 4 'i32[2048]:1,2,3,4,5,6,7' i32:3
; RUN: wavesmith check %s --target gfx900 --kernel only_reads --global 4 'i32[2048]:1,2,3,4,5,6,7' i32:3
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: passes_through:
; CHECK:       scratch_store
; CHECK:       [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT:   scratch_
; CHECK:       s_cbranch_scc{{.}} [[LOOP]]
; CHECK:       scratch_load
define amdgpu_kernel void @passes_through(ptr addrspace(1) %data, i32 %n) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %kept0.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 0
  %kept0 = load volatile <4 x i32>, ptr addrspace(1) %kept0.at
  %kept1.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 64
  %kept1 = load volatile <4 x i32>, ptr addrspace(1) %kept1.at
  %kept2.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 128
  %kept2 = load volatile <4 x i32>, ptr addrspace(1) %kept2.at
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %new0.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 0
  %new0 = load volatile <4 x i32>, ptr addrspace(1) %new0.at
  %new1.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 64
  %new1 = load volatile <4 x i32>, ptr addrspace(1) %new1.at
  %new2.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 128
  %new2 = load volatile <4 x i32>, ptr addrspace(1) %new2.at
  store volatile <4 x i32> %new0, ptr addrspace(1) %kept1.at
  store volatile <4 x i32> %new1, ptr addrspace(1) %kept2.at
  store volatile <4 x i32> %new2, ptr addrspace(1) %kept0.at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store volatile <4 x i32> %kept0, ptr addrspace(1) %in
  store volatile <4 x i32> %kept1, ptr addrspace(1) %in
  store volatile <4 x i32> %kept2, ptr addrspace(1) %in
  ret void
}

; CHECK-LABEL: only_reads:
; CHECK:       scratch_store
; CHECK:       [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT:   scratch_store
; CHECK:       scratch_load
; CHECK-NOT:   scratch_store
; CHECK:       s_cbranch_scc{{.}} [[LOOP]]
define amdgpu_kernel void @only_reads(ptr addrspace(1) %data, i32 %n) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %kept0.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 0
  %kept0 = load volatile <4 x i32>, ptr addrspace(1) %kept0.at
  %kept1.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 64
  %kept1 = load volatile <4 x i32>, ptr addrspace(1) %kept1.at
  %kept2.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 128
  %kept2 = load volatile <4 x i32>, ptr addrspace(1) %kept2.at
  %kept3.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 192
  %kept3 = load volatile <4 x i32>, ptr addrspace(1) %kept3.at
  %kept4.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 256
  %kept4 = load volatile <4 x i32>, ptr addrspace(1) %kept4.at
  %kept5.at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 320
  %kept5 = load volatile <4 x i32>, ptr addrspace(1) %kept5.at
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile <4 x i32> %kept0, ptr addrspace(1) %kept1.at
  store volatile <4 x i32> %kept1, ptr addrspace(1) %kept0.at
  store volatile <4 x i32> %kept2, ptr addrspace(1) %kept1.at
  store volatile <4 x i32> %kept3, ptr addrspace(1) %kept0.at
  store volatile <4 x i32> %kept4, ptr addrspace(1) %kept1.at
  store volatile <4 x i32> %kept5, ptr addrspace(1) %kept0.at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

attributes #0 = { "amdgpu-num-vgpr"="20" }
