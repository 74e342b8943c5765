<mutations><mutation detected="true" status="KILLED"><mutatedClass>p.C</mutatedClass>
<mutatedMethod>f</mutatedMethod><indexes><index>1</index><index>2</index></indexes>
<killingTests>p.T.m[a|b](p.T)|p.U|p.T.[engine:junit-jupiter]/[class:p.T]/[method:n()]</killingTests>
<succeedingTests/></mutation></mutations>
