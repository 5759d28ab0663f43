// y = a * x + y, as a bare OpenMP target region, which needs no device runtime.
#pragma omp begin declare target
static int global_id(void) { return 0; }

#pragma omp begin declare variant match(device = {arch(amdgcn)})
static int global_id(void) { return __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x(); }
#pragma omp end declare variant
#pragma omp end declare target

void saxpy(int count, float a, const float *x, float *y) {
#pragma omp target teams ompx_bare num_teams((count + 63) / 64) thread_limit(64) map(to : x[ : count]) map(y[ : count])
  {
    int i = global_id();
    if (i < count) {
      y[i] += a * x[i];
    }
  }
}
