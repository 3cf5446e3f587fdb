# Quartus runs this when it has compiled. It calls a compilation successful even if timing is
# missed, so the bitstream is written here, and only if every check has slack.

file delete frazil.rbf

set summary [open frazil.sta.summary]
set checks [regexp -all -inline -line {^Type *: *(.*\S)\s*\nSlack *: *(\S+)} [read $summary]]
close $summary

if {[llength $checks] == 0} {
    error "Quartus checked no timing, so there is no frazil.rbf; see frazil.sta.rpt"
}
foreach {_ check slack} $checks {
    if {[string match -* $slack]} {
        error "$slack ns of slack in $check, so there is no frazil.rbf; see frazil.sta.rpt"
    }
}

set converter [file join $quartus(binpath) quartus_cpf]
puts [exec $converter -c -o bitstream_compression=on frazil.sof frazil.rbf 2>@1]
