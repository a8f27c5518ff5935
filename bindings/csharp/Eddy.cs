// eddy's graphs from C#. Copy this file into your project, and put the shared library `eddy` beside your program, or in
// Unity in Assets/Plugins. It has no unsafe code. docs/c-api.md is the manual.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Eddy
{
    /// <summary>What eddy refused, and why.</summary>
    public sealed class EddyException : Exception
    {
        public EddyException(string message) : base(message) { }
    }

    /// <summary>They read the flow 1, 2 and 4 times.</summary>
    public enum Integrator { Euler, Midpoint, RK4 }

    /// <summary>Each sample's numbers together, or a whole grid for each number in turn.</summary>
    public enum Layout { Interleaved, Planar }

    [StructLayout(LayoutKind.Sequential)]
    public struct Interval { public double Low, High; }

    /// <summary>Sample i lies at Origin + (First + i) * Step on each axis, and x runs fastest.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SampleGrid
    {
        public long SizeX, SizeY, SizeZ, SizeW;
        public double StepX, StepY, StepZ, StepW;
        public double OriginX, OriginY, OriginZ, OriginW;
        public long FirstX, FirstY, FirstZ, FirstW;

        public SampleGrid(long sizeX, long sizeY = 1, long sizeZ = 1, long sizeW = 1, double step = 1) : this()
        {
            SizeX = sizeX; SizeY = sizeY; SizeZ = sizeZ; SizeW = sizeW;
            StepX = StepY = StepZ = StepW = step;
        }
    }

    /// <summary>An array for the node `sampled`. The graph keeps a copy of it.</summary>
    public struct SampledData
    {
        public string Name;
        /// <summary>Of float, double, byte, ushort, sbyte or short.</summary>
        public Array Values;
        public int Dimensions;
        public SampleGrid Grid;
    }

    public struct Parameter
    {
        public string Name;
        public double[] Value;
        /// <summary>A hint for editors. Without one its ends are infinite.</summary>
        public Interval Range;
    }

    /// <summary>What a graph knows about one of its outputs.</summary>
    public struct FieldFacts
    {
        /// <summary>Its components, or 0 for a scalar field.</summary>
        public int Width;
        /// <summary>They hold everywhere. A side without a bound is infinite.</summary>
        public Interval Bounds;
        /// <summary>The side of the cells of its coarsest noise, or 0.</summary>
        public double FeatureSize;
        /// <summary>For each axis, the length after which its tiles make it repeat, or 0.</summary>
        public double[] Periods;
        /// <summary>The names of the parameters and the arrays that it depends on.</summary>
        public string[] Parameters, Data;
    }

    /// <summary>Any number of threads may use a graph and its fields. Changing or disposing it waits for their calls.</summary>
    public sealed class Graph : IDisposable
    {
        static readonly Type[] DataTypes =
            { typeof(float), typeof(double), typeof(byte), typeof(ushort), typeof(sbyte), typeof(short) };

        readonly Native.GraphHandle handle;

        Graph(Native.GraphHandle made) { handle = made; }

        public Graph(string text, params SampledData[] data)
        {
            if (text == null) throw new ArgumentNullException("text");
            if (data == null) throw new ArgumentNullException("data");
            var arrays = new Native.Data[data.Length];
            var pins = new List<Pin>();
            try
            {
                for (int i = 0; i < data.Length; ++i)
                {
                    Array values = data[i].Values;
                    int type = values == null ? -1 : Array.IndexOf(DataTypes, values.GetType().GetElementType());
                    if (type < 0) throw new ArgumentException("Values must hold float, double, or 8- or 16-bit integers.");
                    if (data[i].Name == null) throw new ArgumentException("An array needs a Name.");
                    pins.Add(new Pin(Encoding.UTF8.GetBytes(data[i].Name + "\0")));
                    pins.Add(new Pin(values));
                    arrays[i] = new Native.Data
                    {
                        Name = pins[2 * i].Address, Values = pins[2 * i + 1].Address, Size = (IntPtr)values.Length,
                        Type = type, Dimensions = data[i].Dimensions, Grid = data[i].Grid
                    };
                }
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                Native.Check(Native.eddy_graph_load(bytes, (IntPtr)bytes.Length, arrays, (IntPtr)arrays.Length, out handle));
            }
            finally
            {
                foreach (Pin pin in pins) pin.Dispose();
            }
        }

        /// <summary>Frees the graph and all its fields.</summary>
        public void Dispose() { using (handle.Alone()) handle.Dispose(); }

        /// <summary>A graph whose parameters and seed change apart from this one's.</summary>
        public Graph Copy()
        {
            Native.GraphHandle copy;
            using (handle.Shared()) Native.Check(Native.eddy_graph_copy(handle, out copy));
            return new Graph(copy);
        }

        /// <summary>Sets a parameter, or "time". The graph's fields follow.</summary>
        public void Set(string name, double value) { Set(name, new Four<double>(value, 0, 0, 0), 1); }
        public void Set(string name, double x, double y) { Set(name, new Four<double>(x, y, 0, 0), 2); }
        public void Set(string name, double x, double y, double z) { Set(name, new Four<double>(x, y, z, 0), 3); }
        public void Set(string name, double x, double y, double z, double w) { Set(name, new Four<double>(x, y, z, w), 4); }

        /// <summary>For a parameter that is used as a seed, whose 64 bits a double can't hold.</summary>
        public void SetInteger(string name, long value)
        {
            using (handle.Alone()) Native.Check(Native.eddy_graph_set_integer(handle, name, value));
        }

        public ulong Seed
        {
            get { return Info().Seed; }
            set { using (handle.Alone()) Native.Check(Native.eddy_graph_set_seed(handle, value)); }
        }

        /// <summary>Throws if the present parameters break a node's rule.</summary>
        public void Check() { using (handle.Shared()) Native.Check(Native.eddy_graph_check(handle)); }

        /// <summary>The text, with the present parameters and seed.</summary>
        public string Save()
        {
            using (handle.Shared())
            {
                IntPtr length;
                Native.Check(Native.eddy_graph_save(handle, null, IntPtr.Zero, out length));
                var bytes = new byte[(int)length + 1];
                Native.Check(Native.eddy_graph_save(handle, bytes, (IntPtr)bytes.Length, out length));
                return Encoding.UTF8.GetString(bytes, 0, (int)length);
            }
        }

        public string[] Outputs()
        {
            var names = new string[(int)Info().Outputs];
            for (int i = 0; i < names.Length; ++i)
            {
                using (handle.Shared())
                {
                    IntPtr name;
                    Native.Check(Native.eddy_graph_output(handle, (IntPtr)i, out name));
                    names[i] = Native.Text(name);
                }
            }
            return names;
        }

        /// <summary>The first is "time".</summary>
        public Parameter[] Parameters()
        {
            var all = new Parameter[(int)Info().Parameters];
            for (int i = 0; i < all.Length; ++i)
            {
                using (handle.Shared())
                {
                    Native.Parameter p;
                    Native.Check(Native.eddy_graph_parameter(handle, (IntPtr)i, out p));
                    double[] value = { p.X, p.Y, p.Z, p.W };
                    Array.Resize(ref value, (int)p.Size);
                    all[i] = new Parameter { Name = Native.Text(p.Name), Value = value, Range = p.Range };
                }
            }
            return all;
        }

        /// <summary>The dimensions in which an output can be read. It throws if there are none.</summary>
        public int[] Dimensions(string name)
        {
            int bits;
            using (handle.Shared()) Native.Check(Native.eddy_graph_dimensions(handle, name, out bits));
            return Array.FindAll(new[] { 1, 2, 3, 4 }, n => (bits >> n & 1) != 0);
        }

        /// <summary>An output, or several with commas between their names, which are evaluated in one pass.</summary>
        public Field Field(string names, int dimensions)
        {
            using (handle.Shared())
            {
                IntPtr field;
                Native.Check(Native.eddy_graph_field(handle, names, dimensions, out field));
                return new Field(handle, field, dimensions);
            }
        }

        /// <summary>The same, but each number is followed by its partial derivative along each axis.</summary>
        public Field FieldWithGradient(string names, int dimensions)
        {
            using (handle.Shared())
            {
                IntPtr field;
                Native.Check(Native.eddy_graph_field_with_gradient(handle, names, dimensions, out field));
                return new Field(handle, field, dimensions);
            }
        }

        void Set(string name, Four<double> value, int size)
        {
            using (handle.Alone()) Native.Check(Native.eddy_graph_set(handle, name, ref value.X, (IntPtr)size));
        }

        Native.Info Info()
        {
            Native.Info info;
            using (handle.Shared()) Native.Check(Native.eddy_graph_describe(handle, out info));
            return info;
        }
    }

    /// <summary>
    /// It always has its graph's present parameters and seed. Its methods take floats, doubles, or structs of one of
    /// them, such as Vector3, and compute in the precision of the points.
    /// </summary>
    public sealed class Field
    {
        readonly Native.GraphHandle graph;
        readonly IntPtr field;

        public readonly int Dimensions;
        /// <summary>How many numbers one result has.</summary>
        public readonly int Size;

        internal Field(Native.GraphHandle owner, IntPtr made, int dimensions)
        {
            graph = owner;
            field = made;
            Dimensions = dimensions;
            IntPtr size;
            Native.Check(Native.eddy_field_size(field, out size));
            Size = (int)size;
        }

        /// <summary>A scalar field at one point.</summary>
        public float At(float x) { return At(new Four<float>(x, 0, 0, 0), 1); }
        public float At(float x, float y) { return At(new Four<float>(x, y, 0, 0), 2); }
        public float At(float x, float y, float z) { return At(new Four<float>(x, y, z, 0), 3); }
        public float At(float x, float y, float z, float w) { return At(new Four<float>(x, y, z, w), 4); }
        public double At(double x) { return At(new Four<double>(x, 0, 0, 0), 1); }
        public double At(double x, double y) { return At(new Four<double>(x, y, 0, 0), 2); }
        public double At(double x, double y, double z) { return At(new Four<double>(x, y, z, 0), 3); }
        public double At(double x, double y, double z, double w) { return At(new Four<double>(x, y, z, w), 4); }

        /// <summary>Any field at one point, as in At&lt;Vector3, Vector3&gt;(position).</summary>
        public TResult At<TPoint, TResult>(TPoint point) where TPoint : struct where TResult : struct
        {
            bool wide = SharedPrecision<TPoint, TResult>();
            One<TPoint> from = One<TPoint>.OfThisThread;
            One<TResult> to = One<TResult>.OfThisThread;
            from.Value[0] = point;
            IntPtr size = Numbers<TPoint>.In(1), results = Numbers<TResult>.In(1);
            using (graph.Shared())
            {
                Native.Check(wide ? Native.eddy_point_d(field, from.Address, size, to.Address, results)
                                  : Native.eddy_point_f(field, from.Address, size, to.Address, results));
            }
            return to.Value[0];
        }

        public void Evaluate<TPoint, TResult>(TPoint[] points, TResult[] results)
            where TPoint : struct where TResult : struct
        {
            bool wide = SharedPrecision<TPoint, TResult>();
            using (graph.Shared())
            using (var from = new Pin(points))
            using (var to = new Pin(results))
            {
                IntPtr size = Numbers<TPoint>.In(points.Length), resultSize = Numbers<TResult>.In(results.Length);
                Native.Check(wide ? Native.eddy_points_d(field, from.Address, size, to.Address, resultSize)
                                  : Native.eddy_points_f(field, from.Address, size, to.Address, resultSize));
            }
        }

        /// <summary>From one member of your structs to another, for `count` elements from `first` on.</summary>
        public void Evaluate<T>(T[] items, Member<T> point, Member<T> result, int first, int count) where T : struct
        {
            point.Expect(Dimensions, point.Wide);
            result.Expect(Size, point.Wide);
            using (graph.Shared())
            using (var pin = new Pin(items))
            {
                IntPtr from = point.In(items, pin, first, count), to = result.In(items, pin, first, count);
                Native.Check(point.Wide ? Native.eddy_strided_d(field, (IntPtr)count, from, point.Stride, to, point.Stride)
                                        : Native.eddy_strided_f(field, (IntPtr)count, from, point.Stride, to, point.Stride));
            }
        }

        /// <summary>With `inDouble` it computes in double even for floats, for grids that are far from the origin.</summary>
        public void Evaluate<T>(SampleGrid grid, T[] results, Layout layout = Layout.Interleaved, bool inDouble = false)
            where T : struct
        {
            using (graph.Shared())
            using (var to = new Pin(results))
            {
                IntPtr size = Numbers<T>.In(results.Length);
                Native.Check(Numbers<T>.Wide ? Native.eddy_grid_d(field, ref grid, layout, to.Address, size)
                           : inDouble ? Native.eddy_grid_d_to_f(field, ref grid, layout, to.Address, size)
                           : Native.eddy_grid_f(field, ref grid, layout, to.Address, size));
            }
        }

        /// <summary>An interval that holds every value in the box between two corners.</summary>
        public Interval Bounds<T>(T low, T high) where T : struct
        {
            IntPtr size = Numbers<T>.In(1);
            using (graph.Shared())
            using (var corners = new Pin(new[] { low, high }))
            {
                Interval found;
                IntPtr second = corners.Address + Numbers<T>.Bytes;
                Native.Check(Numbers<T>.Wide ? Native.eddy_bounds_d(field, corners.Address, second, size, out found)
                                             : Native.eddy_bounds_f(field, corners.Address, second, size, out found));
                return found;
            }
        }

        /// <summary>It takes a field of one output, without its gradient.</summary>
        public FieldFacts Describe()
        {
            Native.FieldInfo info;
            using (graph.Shared()) Native.Check(Native.eddy_field_describe(field, out info));
            double[] periods = { info.X, info.Y, info.Z, info.W };
            Array.Resize(ref periods, Dimensions);
            return new FieldFacts
            {
                Width = info.Width, Bounds = info.Bounds, FeatureSize = info.FeatureSize, Periods = periods,
                Parameters = Inputs(0, (int)info.Parameters), Data = Inputs((int)info.Parameters, (int)info.Data)
            };
        }

        /// <summary>Moves positions from the graph's time to that plus dt, and keeps them out of an obstacle.</summary>
        public void Advect<T>(T[] positions, double dt, Integrator method = Integrator.Midpoint, Field obstacle = null)
            where T : struct
        {
            Advect(positions, Member<T>.Whole, 0, positions == null ? 0 : positions.Length, dt, method, obstacle);
        }

        /// <summary>The same for a member of your structs, in `count` elements from `first` on.</summary>
        public void Advect<T>(T[] particles, Member<T> position, int first, int count, double dt,
                              Integrator method = Integrator.Midpoint, Field obstacle = null) where T : struct
        {
            position.Expect(Dimensions, position.Wide);
            if (obstacle != null && obstacle.graph != graph)
                throw new EddyException("eddy: the flow and the obstacle must be fields of the same graph");
            IntPtr solid = obstacle == null ? IntPtr.Zero : obstacle.field;
            using (graph.Shared())
            using (var pin = new Pin(particles))
            {
                IntPtr start = position.In(particles, pin, first, count);
                Native.Check(position.Wide ? Native.eddy_advect_d(field, solid, dt, method, (IntPtr)count, start, position.Stride)
                                           : Native.eddy_advect_f(field, solid, dt, method, (IntPtr)count, start, position.Stride));
            }
        }

        string[] Inputs(int first, int count)
        {
            var names = new string[count];
            for (int i = 0; i < count; ++i)
            {
                using (graph.Shared())
                {
                    IntPtr name;
                    Native.Check(Native.eddy_field_input(field, (IntPtr)(first + i), out name));
                    names[i] = Native.Text(name);
                }
            }
            return names;
        }

        float At(Four<float> point, int size)
        {
            float value;
            using (graph.Shared()) Native.Check(Native.eddy_point_f(field, ref point.X, (IntPtr)size, out value, (IntPtr)1));
            return value;
        }

        double At(Four<double> point, int size)
        {
            double value;
            using (graph.Shared()) Native.Check(Native.eddy_point_d(field, ref point.X, (IntPtr)size, out value, (IntPtr)1));
            return value;
        }

        static bool SharedPrecision<TPoint, TResult>() where TPoint : struct where TResult : struct
        {
            if (Numbers<TPoint>.Wide != Numbers<TResult>.Wide)
                throw new ArgumentException("Points and results must both be of floats, or both of doubles.");
            return Numbers<TPoint>.Wide;
        }
    }

    /// <summary>A member of your struct, such as a particle's position. Make it once, and keep it.</summary>
    public sealed class Member<T> where T : struct
    {
        static Member<T> whole;
        readonly int offset, count;
        internal readonly bool Wide;
        internal readonly IntPtr Stride = (IntPtr)Marshal.SizeOf(typeof(T));

        public Member(string name)
        {
            FieldInfo member = typeof(T).GetField(name, Shape.Members);
            if (member == null) throw new ArgumentException(typeof(T).Name + " has no field " + name + ".");
            if (!Shape.IsPlain(typeof(T)))
                throw new ArgumentException(typeof(T).Name + " must hold only numbers, and no bool, char or reference.");
            offset = (int)Marshal.OffsetOf(typeof(T), name);
            count = Shape.Count(member.FieldType, out Wide);
        }

        Member() { count = Shape.Count(typeof(T), out Wide); }

        internal static Member<T> Whole { get { return whole ?? (whole = new Member<T>()); } }

        internal void Expect(int numbers, bool wide)
        {
            if (count != numbers || Wide != wide)
                throw new ArgumentException("This takes a vector of " + numbers + (wide ? " doubles." : " floats."));
        }

        internal IntPtr In(T[] items, Pin pin, int first, int elements)
        {
            if (first < 0 || elements < 0 || elements > items.Length - first)
                throw new ArgumentException("first and count must lie within the array.");
            return (IntPtr)((long)pin.Address + (long)first * (long)Stride + offset);
        }
    }

    /// <summary>Finds how a type lies in memory.</summary>
    static class Shape
    {
        public const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>How many numbers it has, if they are all floats or all doubles, with no gaps. Otherwise 0.</summary>
        public static int Count(Type type, out bool wide)
        {
            List<Type> parts = Parts(type);
            bool doubles = wide = parts.Contains(typeof(double));
            bool alike = parts.TrueForAll(part => part == (doubles ? typeof(double) : typeof(float)));
            return alike && Marshal.SizeOf(type) == parts.Count * (wide ? 8 : 4) ? parts.Count : 0;
        }

        /// <summary>Whether Marshal's sizes and offsets are those of an array's elements.</summary>
        public static bool IsPlain(Type type)
        {
            return Parts(type).TrueForAll(part => part.IsValueType && part != typeof(bool) && part != typeof(char));
        }

        static List<Type> Parts(Type type)
        {
            var parts = new List<Type>();
            if (type.IsPrimitive || !type.IsValueType) parts.Add(type);
            else foreach (FieldInfo member in type.GetFields(Members)) parts.AddRange(Parts(member.FieldType));
            return parts;
        }
    }

    static class Numbers<T> where T : struct
    {
        public static readonly bool Wide;
        static readonly int count = Shape.Count(typeof(T), out Wide);

        public static int Bytes { get { return count * (Wide ? 8 : 4); } }

        public static IntPtr In(int elements)
        {
            if (count == 0) throw new ArgumentException(typeof(T).Name + " must hold only floats, or only doubles.");
            return (IntPtr)((long)elements * count);
        }
    }

    /// <summary>Keeps an array where it is.</summary>
    struct Pin : IDisposable
    {
        GCHandle handle;

        public Pin(Array array)
        {
            if (array == null) throw new ArgumentNullException("array");
            handle = GCHandle.Alloc(array, GCHandleType.Pinned);
        }

        public IntPtr Address { get { return handle.AddrOfPinnedObject(); } }
        public void Dispose() { handle.Free(); }
    }

    /// <summary>Room for one value, which stays pinned so that a point call allocates and pins nothing.</summary>
    sealed class One<T> where T : struct
    {
        [ThreadStatic] static One<T> own;
        public readonly T[] Value = new T[1];
        public readonly IntPtr Address;
        Pin pin;

        One()
        {
            pin = new Pin(Value);
            Address = pin.Address;
        }

        ~One() { if (Address != IntPtr.Zero) pin.Dispose(); }

        public static One<T> OfThisThread { get { return own ?? (own = new One<T>()); } }
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Four<T> where T : struct
    {
        public T X, Y, Z, W;
        public Four(T x, T y, T z, T w) { X = x; Y = y; Z = z; W = w; }
    }

    /// <summary>The functions of eddy.h. An IntPtr stands for a size_t too.</summary>
    static class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "eddy";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        /// <summary>A call holds it Shared or Alone, and never twice, so that no other thread frees what the call reads.</summary>
        public sealed class GraphHandle : SafeHandle
        {
            const int Changing = int.MinValue / 2;
            readonly object turn = new object();
            int users; // The threads that share it, plus Changing while one has it alone or waits for that.

            public GraphHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

            public Hold Shared()
            {
                if (Interlocked.Increment(ref users) < 0)
                {
                    Interlocked.Decrement(ref users);
                    lock (turn) Interlocked.Increment(ref users);
                }
                if (!IsClosed) return new Hold(this, 1);
                Interlocked.Decrement(ref users);
                throw new ObjectDisposedException("Graph");
            }

            public Hold Alone()
            {
                Monitor.Enter(turn);
                Interlocked.Add(ref users, Changing);
                for (var wait = new SpinWait(); Interlocked.Add(ref users, 0) != Changing;) wait.SpinOnce();
                return new Hold(this, Changing);
            }

            public struct Hold : IDisposable
            {
                readonly GraphHandle held;
                readonly int share;

                public Hold(GraphHandle handle, int added) { held = handle; share = added; }

                public void Dispose()
                {
                    Interlocked.Add(ref held.users, -share);
                    if (share == Changing) Monitor.Exit(held.turn);
                }
            }

            protected override bool ReleaseHandle()
            {
                eddy_graph_free(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Data { public IntPtr Name, Values, Size; public int Type, Dimensions; public SampleGrid Grid; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Info { public ulong Seed; public IntPtr Outputs, Parameters; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Parameter { public IntPtr Name, Size; public double X, Y, Z, W; public Interval Range; }

        [StructLayout(LayoutKind.Sequential)]
        public struct FieldInfo
        {
            public int Dimensions, Width;
            public Interval Bounds;
            public double FeatureSize, X, Y, Z, W;
            public IntPtr Parameters, Data;
        }

        public static void Check(int status) { if (status != 0) Fail(status); }

        static void Fail(int status)
        {
            string message = Text(eddy_error());
            throw status == 2 ? new OutOfMemoryException(message) : (Exception)new EddyException(message);
        }

        public static string Text(IntPtr utf8)
        {
            var bytes = new List<byte>();
            for (byte b; (b = Marshal.ReadByte(utf8, bytes.Count)) != 0;) bytes.Add(b);
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr eddy_error();
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_load(byte[] text, IntPtr length, Data[] data, IntPtr count, out GraphHandle graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_copy(GraphHandle graph, out GraphHandle copy);
        [DllImport(Library, CallingConvention = C)]
        public static extern void eddy_graph_free(IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_set(GraphHandle graph, string name, ref double value, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_set_integer(GraphHandle graph, string name, long value);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_set_seed(GraphHandle graph, ulong seed);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_check(GraphHandle graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_save(GraphHandle graph, [Out] byte[] text, IntPtr size, out IntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_describe(GraphHandle graph, out Info info);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_output(GraphHandle graph, IntPtr index, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_parameter(GraphHandle graph, IntPtr index, out Parameter parameter);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_field(GraphHandle graph, string names, int dimensions, out IntPtr field);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_field_with_gradient(GraphHandle graph, string names, int dimensions, out IntPtr field);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_field_size(IntPtr field, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_point_f(IntPtr field, ref float point, IntPtr size, out float result, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_point_d(IntPtr field, ref double point, IntPtr size, out double result, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_point_f(IntPtr field, IntPtr point, IntPtr size, IntPtr result, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_point_d(IntPtr field, IntPtr point, IntPtr size, IntPtr result, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_points_f(IntPtr field, IntPtr points, IntPtr size, IntPtr results, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_points_d(IntPtr field, IntPtr points, IntPtr size, IntPtr results, IntPtr resultSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_strided_f(IntPtr field, IntPtr count, IntPtr points, IntPtr stride, IntPtr results, IntPtr resultStride);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_strided_d(IntPtr field, IntPtr count, IntPtr points, IntPtr stride, IntPtr results, IntPtr resultStride);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_grid_f(IntPtr field, ref SampleGrid grid, Layout layout, IntPtr results, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_grid_d(IntPtr field, ref SampleGrid grid, Layout layout, IntPtr results, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_grid_d_to_f(IntPtr field, ref SampleGrid grid, Layout layout, IntPtr results, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_bounds_f(IntPtr field, IntPtr low, IntPtr high, IntPtr size, out Interval bounds);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_bounds_d(IntPtr field, IntPtr low, IntPtr high, IntPtr size, out Interval bounds);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_graph_dimensions(GraphHandle graph, string name, out int dimensions);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_field_describe(IntPtr field, out FieldInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_field_input(IntPtr field, IntPtr index, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_advect_f(IntPtr flow, IntPtr obstacle, double dt, Integrator method, IntPtr count, IntPtr positions, IntPtr stride);
        [DllImport(Library, CallingConvention = C)]
        public static extern int eddy_advect_d(IntPtr flow, IntPtr obstacle, double dt, Integrator method, IntPtr count, IntPtr positions, IntPtr stride);
    }
}
