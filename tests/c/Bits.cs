// Prints the lines of reference.cpp through the C# binding, and checks what the binding itself refuses.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Eddy;

public static class Bits
{
    const int Count = 531;

    public struct Particle { public int id; public Vector3 position, velocity; }
    public struct WideParticle { public int id; public Double3 position, velocity; }
    public struct Flagged { public bool alive; public Vector3 position; }

    static TTo[] Cast<TFrom, TTo>(TFrom[] from)
    {
        var bytes = new byte[from.Length * Marshal.SizeOf(typeof(TFrom))];
        var to = new TTo[bytes.Length / Marshal.SizeOf(typeof(TTo))];
        GCHandle source = GCHandle.Alloc(from, GCHandleType.Pinned), target = GCHandle.Alloc(to, GCHandleType.Pinned);
        Marshal.Copy(source.AddrOfPinnedObject(), bytes, 0, bytes.Length);
        Marshal.Copy(bytes, 0, target.AddrOfPinnedObject(), bytes.Length);
        source.Free();
        target.Free();
        return to;
    }

    static void Print<T>(string name, T[] values)
    {
        byte[] bytes = Cast<T, byte>(values);
        Console.WriteLine("{0} {1:x16}", name, bytes.Aggregate((ulong)bytes.Length, (hash, b) => hash * 1000003 + b));
    }

    // T is float or double, V2 and V3 are its vectors, and P is its particle.
    sealed class In<T, V2, V3, P> where T : struct where V2 : struct where V3 : struct where P : struct
    {
        public Func<Field, V3, T> At;
        public Func<V3, P> Make;
        public Func<P, V3> Position, Velocity;
        readonly Member<P> position = new Member<P>("position"), velocity = new Member<P>("velocity");

        static T Number(double x) { return (T)Convert.ChangeType(x, typeof(T)); }

        static T[] Points(int dimensions)
        {
            return Enumerable.Range(0, Count * dimensions).Select(i => Number((i * 7919 % 2001 - 999.5) / 128)).ToArray();
        }

        static void PrintPoints(string name, Field field)
        {
            var results = new T[Count * field.Size];
            field.Evaluate(Points(field.Dimensions), results);
            Print(name, results);
        }

        static void Frames(Graph graph, Action<double> step)
        {
            for (int frame = 0; frame < 3; ++frame)
            {
                graph.Set("time", frame * 0.75);
                step(0.375 * (frame - 1) + 0.125);
            }
            graph.SetInteger("time", 0);
        }

        public void PrintAll(Graph graph)
        {
            Field height = graph.Field("height", 3), both = graph.Field("height, heat", 3), flow = graph.Field("flow", 3);
            V3[] points = Cast<T, V3>(Points(3));
            PrintPoints("1D", graph.Field("heat", 1));
            PrintPoints("4D", graph.Field("heat", 4));
            PrintPoints("sampled", graph.Field("painted", 2));
            Print("point", points.Select(p => At(height, p)).ToArray());
            var heights = new T[Count];
            height.Evaluate(points, heights);
            Print("points", heights);
            P[] particles = points.Select(Make).ToArray();
            flow.Evaluate(particles, position, velocity, 0, 31);
            flow.Evaluate(particles, position, velocity, 31, Count - 31);
            Print("strided", particles.Select(Velocity).ToArray());
            PrintPoints("gradient", graph.FieldWithGradient("height", 3));
            Print("two", points.Select(p => both.At<V3, V2>(p)).ToArray());

            var chunk = new SampleGrid(9, 5, 3, step: 0.3) { OriginX = 0.1, FirstY = -7 };
            var planes = new T[270];
            var pairs = new V2[135];
            var narrowed = new float[270];
            both.Evaluate(chunk, planes, Layout.Planar);
            both.Evaluate(chunk, pairs);
            both.Evaluate(chunk, narrowed, inDouble: typeof(T) == typeof(double));
            Print("planar", planes);
            Print("interleaved", pairs);
            Print("narrowed", narrowed);
            V3[] corners = Cast<T, V3>(new[] { 1, 2, 3, 1.25, 2.5, 3.125 }.Select(Number).ToArray());
            Print("bounds", new[] { height.Bounds(corners[0], corners[1]) });

            foreach (Integrator method in Enum.GetValues(typeof(Integrator)))
            {
                var moved = (V3[])points.Clone();
                Frames(graph, dt => flow.Advect(moved, dt, method));
                Print("advect", moved);
            }
            Frames(graph, dt => flow.Advect(particles, position, 0, Count, dt, obstacle: graph.Field("ball", 3)));
            Print("ball", particles.Select(Position).ToArray());
            V2[] flat = Cast<T, V2>(Points(2));
            Frames(graph, dt => graph.Field("eddies", 2).Advect(flat, dt, Integrator.RK4, graph.Field("disc", 2)));
            Print("disc", flat);
        }
    }

    static void PrintBoth(Graph graph)
    {
        new In<float, Vector2, Vector3, Particle>
        {
            At = (f, p) => f.At(p.x, p.y, p.z), Make = p => new Particle { position = p },
            Position = p => p.position, Velocity = p => p.velocity
        }.PrintAll(graph);
        new In<double, Double2, Double3, WideParticle>
        {
            At = (f, p) => f.At(p.x, p.y, p.z), Make = p => new WideParticle { position = p },
            Position = p => p.position, Velocity = p => p.velocity
        }.PrintAll(graph);
    }

    static void Throws<E>(string words, Action action) where E : Exception
    {
        try { action(); }
        catch (E error) { if (error.Message.Contains(words)) return; throw; }
        throw new Exception("Nothing was thrown about: " + words);
    }

    static void CheckRefusals(Graph graph)
    {
        Field flow = graph.Field("flow", 3);
        Throws<EddyException>("line 2", () => new Graph("eddy 1\na = perlim()"));
        Throws<EddyException>("no output", () => new Graph("").Field("a", 2));
        Throws<EddyException>("name is null", () => graph.Set(null, 1));
        Throws<EddyException>("must be 3, but is 1", () => flow.At(1f, 2f, 3f));
        Throws<EddyException>("must be 6, but is 3", () => flow.Evaluate(new Vector3[2], new Vector3[1]));
        Throws<ArgumentNullException>("", () => flow.Evaluate((Vector3[])null, new Vector3[1]));
        Throws<ArgumentException>("both", () => flow.Evaluate(new Vector3[1], new Double3[1]));
        Throws<ArgumentException>("only floats", () => flow.Evaluate(new int[3], new Vector3[1]));
        Throws<ArgumentException>("3 floats", () => flow.Advect(new Vector2[3], 1));
        Throws<ArgumentException>("within", () => flow.Advect(new Particle[3], new Member<Particle>("position"), 2, 2, 1));
        Throws<ArgumentException>("no field", () => new Member<Particle>("place"));
        Throws<ArgumentException>("no bool", () => new Member<Flagged>("position"));
        Throws<EddyException>("same graph", () => flow.Advect(new Vector3[1], 1, obstacle: graph.Copy().Field("ball", 3)));
        flow.Advect(new Vector3[0], 1);
        graph.Set("octaves", 99);
        Throws<EddyException>("octaves", graph.Check);
        graph.Dispose();
        Throws<ObjectDisposedException>("", () => flow.Advect(new Vector3[1], 1));
        Throws<ObjectDisposedException>("", () => graph.Set("time", 1));
    }

    static void CheckAnswers(SampledData mask)
    {
        using (var graph = new Graph("param size = 8\nparam idle = 1\npainted = sampled(mask) + time\n" +
                                     "a = [clamp(tile(scale(perlin(), 1/4), [size, 12]), -0.5, 0.5)]", mask))
        {
            FieldFacts a = graph.Field("a", 2).Describe(), painted = graph.Field("painted", 2).Describe();
            if (!graph.Dimensions("a").SequenceEqual(new[] { 2 }) || a.Width != 1 || a.FeatureSize != 4 ||
                Math.Abs(a.Bounds.High - 0.5) > 1e-3 || !a.Periods.SequenceEqual(new[] { 8.0, 12 }) ||
                a.Parameters.Single() != "size" || a.Data.Any() ||
                painted.Parameters.Single() != "time" || painted.Data.Single() != "mask")
                throw new Exception("The graph answers something else.");
        }
    }

    // Each call sees one whole version of the graph, or finds it disposed.
    static void CheckChangesDuringCalls()
    {
        var graph = new Graph("param k = 1\nlevel = k + max(fbm(perlin()), 2)\nwind = [level, 0]\nrock = sphere([0, 99], 1)");
        Field level = graph.Field("level", 2), wind = graph.Field("wind", 2), rock = graph.Field("rock", 2);
        Func<double[], bool> whole = values => values.All(x => x == values[0]) && (values[0] == 3 || values[0] == 4);
        Func<bool>[] calls =
        {
            () => whole(new[] { level.At(0.5, 0.5) }),
            () => { var all = new double[200 * 200]; level.Evaluate(new SampleGrid(200, 200, step: 0.1), all); return whole(all); },
            () => { var all = new double[5000]; level.Evaluate(new Double2[5000], all); return whole(all); },
            () => { var all = new Double2[5000]; wind.Advect(all, 1, Integrator.Euler, rock); return whole(all.Select(p => p.x).ToArray()); },
            () => level.Bounds(new Double2(), new Double2()).High > 2.9 && level.Describe().Parameters.Single() == "k",
            () => graph.Copy().Outputs()[0] == "level" && graph.Parameters()[1].Name == "k" && graph.Save().Contains("wind")
        };
        var made = new int[calls.Length];
        Thread[] workers = calls.Select((call, i) => new Thread(() => Throws<ObjectDisposedException>("", () =>
        {
            while (call()) Interlocked.Increment(ref made[i]);
        }))).ToArray();
        foreach (Thread worker in workers) worker.Start();
        for (int round = 0; round < 20 || made.Min() < 2; ++round)
        {
            graph.Set("k", 1 + round % 2);
            graph.Seed = (ulong)round;
            Thread.Sleep(1);
        }
        graph.Dispose();
        foreach (Thread worker in workers) worker.Join();
        graph.Dispose();
    }

    public static void Main()
    {
        var mask = new SampledData
        {
            Name = "mask", Values = new byte[] { 0, 255, 30, 90, 200, 10 }, Dimensions = 2, Grid = new SampleGrid(3, 2, step: 2)
        };
        CheckAnswers(mask);
        CheckChangesDuringCalls();
        var first = new Graph(File.ReadAllText("scene.eddy"), mask);
        PrintBoth(first);
        first.Set("lift", 0.75);
        Graph changed = first.Copy();
        changed.Set("lift", 1.25);
        changed.Set("wind", 1, -2, 0.25);
        changed.SetInteger("key", long.MaxValue - 2);
        changed.Seed = ulong.MaxValue - 6;
        PrintBoth(first);
        CheckRefusals(first);
        PrintBoth(changed);
        Print("saved", Encoding.UTF8.GetBytes(changed.Save()));

        Parameter[] all = changed.Parameters();
        if (changed.Outputs()[8] != "disc" || changed.Seed != ulong.MaxValue - 6 || all[1].Range.High != 4 ||
            all[2].Name != "wind" || !all[2].Value.SequenceEqual(new[] { 1, -2, 0.25 }))
            throw new Exception("The graph lists something else.");
    }
}
