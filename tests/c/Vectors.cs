// Stand-ins for an engine's vectors.
public struct Vector2 { public float x, y; }

public struct Vector3
{
    public float x, y, z;
    public Vector3(float a, float b, float c) { x = a; y = b; z = c; }
}

public struct Double2 { public double x, y; }
public struct Double3 { public double x, y, z; }
