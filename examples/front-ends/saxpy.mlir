// y = a * x + y, in MLIR's gpu dialect, in work-groups of 64.
gpu.module @kernels {
  gpu.func @saxpy(%count: i32, %a: f32, %x: memref<1024xf32>, %y: memref<1024xf32>) kernel {
    %size = arith.constant 64 : index
    %group = gpu.block_id x
    %lane = gpu.thread_id x
    %start = arith.muli %group, %size : index
    %i = arith.addi %start, %lane : index
    %end = arith.index_cast %count : i32 to index
    %inside = arith.cmpi ult, %i, %end : index
    scf.if %inside {
      %xi = memref.load %x[%i] : memref<1024xf32>
      %yi = memref.load %y[%i] : memref<1024xf32>
      %result = math.fma %a, %xi, %yi : f32
      memref.store %result, %y[%i] : memref<1024xf32>
    }
    gpu.return
  }
}
