; A 128 by 128 tile of a product has 256 sums in each lane. As many as need to stay in AGPRs, with no copy in the loop and no scratch.
; With rows of 1 to 4 and columns of 5 to 8, three steps of depth two give 6 times their products.
; DEFINE: %{gpu} =
; DEFINE: %{test} = llc -mcpu=%{gpu} -verify-machineinstrs %s -o %t.s && FileCheck %s < %t.s \
; DEFINE:   && wavesmith compile %s --target %{gpu} -o %t.hsaco \
; DEFINE:   && wavesmith run %t.hsaco --global 64 'f32[768]:1,2,3,4' 'f32[768]:5,6,7,8' 'f32[16384]' i32:3 \
; DEFINE:   | FileCheck %s --check-prefix=SUMS
; REDEFINE: %{gpu} = gfx908
; RUN: %{test}
; REDEFINE: %{gpu} = gfx90a
; RUN: %{test}
; REDEFINE: %{gpu} = gfx942
; RUN: %{test}
; REDEFINE: %{gpu} = gfx950
; RUN: %{test}
; RUN: FileCheck %s --check-prefix=UNIFIED < %t.s

; CHECK-LABEL:    .LBB0_1:
; CHECK-NOT:      v_accvgpr
; CHECK-COUNT-16: v_mfma_f32_32x32x2{{_?}}f32 {{[av]}}[
; CHECK-NOT:      v_accvgpr
; CHECK:          s_cbranch
; CHECK:          .agpr_count: {{[1-9]}}
; CHECK:          .private_segment_fixed_size: 0

; UNIFIED-DAG: .amdhsa_accum_offset [[#VGPRS:]]
; UNIFIED-DAG: Occupancy: 1
; UNIFIED:     .agpr_count: [[#AGPRS:]]
; UNIFIED:     .vgpr_count: [[#VGPRS+AGPRS]]

; SUMS: argument 3 = f32[]:{{(30.0,){16}()}}{{(36.0,){16}()}}{{(42.0,){16}()}}{{(48.0,){16}()}}
; SUMS-SAME: {{^}}{{(60.0,){16}()}}{{(72.0,){16}()}}{{(84.0,){16}()}}{{(96.0,){16}()}}
; SUMS-SAME: {{^}}{{(90.0,){16}()}}{{(108.0,){16}()}}{{(126.0,){16}()}}{{(144.0,){16}()}}
; SUMS-SAME: {{^}}{{(120.0,){16}()}}{{(144.0,){16}()}}{{(168.0,){16}()}}{{(192.0,){16}()}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i32 %steps) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p00 = phi <16 x float> [ zeroinitializer, %entry ], [ %s00, %loop ]
  %p01 = phi <16 x float> [ zeroinitializer, %entry ], [ %s01, %loop ]
  %p02 = phi <16 x float> [ zeroinitializer, %entry ], [ %s02, %loop ]
  %p03 = phi <16 x float> [ zeroinitializer, %entry ], [ %s03, %loop ]
  %p10 = phi <16 x float> [ zeroinitializer, %entry ], [ %s10, %loop ]
  %p11 = phi <16 x float> [ zeroinitializer, %entry ], [ %s11, %loop ]
  %p12 = phi <16 x float> [ zeroinitializer, %entry ], [ %s12, %loop ]
  %p13 = phi <16 x float> [ zeroinitializer, %entry ], [ %s13, %loop ]
  %p20 = phi <16 x float> [ zeroinitializer, %entry ], [ %s20, %loop ]
  %p21 = phi <16 x float> [ zeroinitializer, %entry ], [ %s21, %loop ]
  %p22 = phi <16 x float> [ zeroinitializer, %entry ], [ %s22, %loop ]
  %p23 = phi <16 x float> [ zeroinitializer, %entry ], [ %s23, %loop ]
  %p30 = phi <16 x float> [ zeroinitializer, %entry ], [ %s30, %loop ]
  %p31 = phi <16 x float> [ zeroinitializer, %entry ], [ %s31, %loop ]
  %p32 = phi <16 x float> [ zeroinitializer, %entry ], [ %s32, %loop ]
  %p33 = phi <16 x float> [ zeroinitializer, %entry ], [ %s33, %loop ]
  %ap = getelementptr [64 x <4 x float>], ptr addrspace(1) %a, i32 %k, i32 %lane
  %av = load <4 x float>, ptr addrspace(1) %ap
  %a0 = extractelement <4 x float> %av, i32 0
  %a1 = extractelement <4 x float> %av, i32 1
  %a2 = extractelement <4 x float> %av, i32 2
  %a3 = extractelement <4 x float> %av, i32 3
  %bp = getelementptr [64 x <4 x float>], ptr addrspace(1) %b, i32 %k, i32 %lane
  %bv = load <4 x float>, ptr addrspace(1) %bp
  %b0 = extractelement <4 x float> %bv, i32 0
  %b1 = extractelement <4 x float> %bv, i32 1
  %b2 = extractelement <4 x float> %bv, i32 2
  %b3 = extractelement <4 x float> %bv, i32 3
  %s00 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a0, float %b0, <16 x float> %p00, i32 0, i32 0, i32 0)
  %s01 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a0, float %b1, <16 x float> %p01, i32 0, i32 0, i32 0)
  %s02 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a0, float %b2, <16 x float> %p02, i32 0, i32 0, i32 0)
  %s03 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a0, float %b3, <16 x float> %p03, i32 0, i32 0, i32 0)
  %s10 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a1, float %b0, <16 x float> %p10, i32 0, i32 0, i32 0)
  %s11 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a1, float %b1, <16 x float> %p11, i32 0, i32 0, i32 0)
  %s12 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a1, float %b2, <16 x float> %p12, i32 0, i32 0, i32 0)
  %s13 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a1, float %b3, <16 x float> %p13, i32 0, i32 0, i32 0)
  %s20 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a2, float %b0, <16 x float> %p20, i32 0, i32 0, i32 0)
  %s21 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a2, float %b1, <16 x float> %p21, i32 0, i32 0, i32 0)
  %s22 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a2, float %b2, <16 x float> %p22, i32 0, i32 0, i32 0)
  %s23 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a2, float %b3, <16 x float> %p23, i32 0, i32 0, i32 0)
  %s30 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a3, float %b0, <16 x float> %p30, i32 0, i32 0, i32 0)
  %s31 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a3, float %b1, <16 x float> %p31, i32 0, i32 0, i32 0)
  %s32 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a3, float %b2, <16 x float> %p32, i32 0, i32 0, i32 0)
  %s33 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a3, float %b3, <16 x float> %p33, i32 0, i32 0, i32 0)
  %next = add i32 %k, 1
  %more = icmp ult i32 %next, %steps
  br i1 %more, label %loop, label %done

done:
  %o00 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 0
  store <16 x float> %s00, ptr addrspace(1) %o00
  %o01 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 1
  store <16 x float> %s01, ptr addrspace(1) %o01
  %o02 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 2
  store <16 x float> %s02, ptr addrspace(1) %o02
  %o03 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 3
  store <16 x float> %s03, ptr addrspace(1) %o03
  %o10 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 4
  store <16 x float> %s10, ptr addrspace(1) %o10
  %o11 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 5
  store <16 x float> %s11, ptr addrspace(1) %o11
  %o12 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 6
  store <16 x float> %s12, ptr addrspace(1) %o12
  %o13 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 7
  store <16 x float> %s13, ptr addrspace(1) %o13
  %o20 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 8
  store <16 x float> %s20, ptr addrspace(1) %o20
  %o21 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 9
  store <16 x float> %s21, ptr addrspace(1) %o21
  %o22 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 10
  store <16 x float> %s22, ptr addrspace(1) %o22
  %o23 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 11
  store <16 x float> %s23, ptr addrspace(1) %o23
  %o30 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 12
  store <16 x float> %s30, ptr addrspace(1) %o30
  %o31 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 13
  store <16 x float> %s31, ptr addrspace(1) %o31
  %o32 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 14
  store <16 x float> %s32, ptr addrspace(1) %o32
  %o33 = getelementptr [16 x <16 x float>], ptr addrspace(1) %c, i32 %lane, i32 15
  store <16 x float> %s33, ptr addrspace(1) %o33
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }
