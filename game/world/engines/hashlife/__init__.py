"""HashLife: the plane as a quadtree, with a cache of each node's future. It runs any rule of range 1."""
