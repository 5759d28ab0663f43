; More values are live than the kernel may have registers, in both banks, around a divergent branch.
; DEFINE: %{run} = --global 4 'i32[4]' 'i32[64]' 'i32[64]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; RUN: FileCheck %s --check-prefix=SPILL < %t.s
; CHECK: i32[]:32,69,96,133{{$}}
; SPILL-DAG: v_writelane_b32
; SPILL-DAG: buffer_store_dword
; SPILL-DAG: .amdhsa_next_free_vgpr {{([0-9]|1[0-9]|2[0-4])$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @crowded(ptr addrspace(1) %out, ptr addrspace(1) %varying, ptr addrspace(4) %uniform) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %own = getelementptr i32, ptr addrspace(1) %varying, i32 %lane
  %vectors = load volatile <32 x i32>, ptr addrspace(1) %own, align 4
  %scalars = load <32 x i32>, ptr addrspace(4) %uniform, align 4
  %scalar.sum = call i32 @llvm.vector.reduce.add.v32i32(<32 x i32> %scalars)
  store volatile i32 %scalar.sum, ptr addrspace(1) %slot
  %next = add i32 %lane, 1
  %one = insertelement <32 x i32> poison, i32 %next, i32 0
  %all = shufflevector <32 x i32> %one, <32 x i32> poison, <32 x i32> zeroinitializer
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %then, label %end
then:
  store volatile i32 0, ptr addrspace(1) %slot
  br label %end
end:
  %extra = phi i32 [ 5, %then ], [ 0, %entry ]
  %mixed = xor <32 x i32> %vectors, %scalars
  %raised = add <32 x i32> %mixed, %all
  %sum = call i32 @llvm.vector.reduce.add.v32i32(<32 x i32> %raised)
  %total = add i32 %sum, %extra
  store i32 %total, ptr addrspace(1) %slot
  ret void
}

attributes #0 = { "amdgpu-num-vgpr"="24" "amdgpu-num-sgpr"="40" }
