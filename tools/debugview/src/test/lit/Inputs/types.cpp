namespace outer { int global; namespace { struct Hidden { int field; }; } }
struct Base { int get(int); static int shared; protected: unsigned bits : 3; };
int Base::shared = 4;
int Base::get(int add) { return bits + add; }
class Derived : public Base { int (*callback)(int, char); volatile int *__restrict cell; };
union Word { int whole; char parts[2][2]; };
enum class Small : unsigned char { LARGE = 200 };
template <typename T, int N, typename... Rest> struct Box { T items[N]; };

int use(Derived &derived, Word &&word, Small small, void *anything, ...) {
  Box<int, 3, char> box;
  outer::Hidden hidden;
  return outer::global;
}
